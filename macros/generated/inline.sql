{# Generated from sqlenc/encoders/ by `python -m sqlenc.dbt.package`. Do not edit. #}

{% macro ordinal_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, index_start=none, mapping=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("ordinal",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,index_start=index_start,mapping=mapping,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro label_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, index_start=none, mapping=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("label",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,index_start=index_start,mapping=mapping,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro one_hot_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, drop=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("one_hot",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,drop=drop,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro rank_hot_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("rank_hot",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro multi_hot_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, delimiter=none, counts=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("multi_hot",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,delimiter=delimiter,counts=counts,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro binary_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("binary",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro base_n_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, base=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("base_n",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,base=base,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro gray_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("gray",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro sum_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("sum",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro helmert_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("helmert",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro backward_difference_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("backward_difference",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro polynomial_encode(column, levels=none, name=none, handle_unknown=none, handle_missing=none, degree=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("polynomial",column,dict(kwargs,levels=levels,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,degree=degree,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro count_encode(column, name=none, handle_unknown=none, handle_missing=none, levels=none, normalize=none, weight=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("count",column,dict(kwargs,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,levels=levels,normalize=normalize,weight=weight,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro hashing_encode(column, name=none, n_components=none, output=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("hashing",column,dict(kwargs,name=name,n_components=n_components,output=output,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro target_encode(column, target=none, id=none, name=none, handle_unknown=none, handle_missing=none, levels=none, holdout=none, sigma=none, seed=none, min_samples_leaf=none, smoothing=none, parents=none, weight=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("target",column,dict(kwargs,target=target,id=id,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,levels=levels,holdout=holdout,sigma=sigma,seed=seed,min_samples_leaf=min_samples_leaf,smoothing=smoothing,parents=parents,weight=weight,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro m_estimate_encode(column, target=none, id=none, name=none, handle_unknown=none, handle_missing=none, levels=none, holdout=none, sigma=none, seed=none, m=none, weight=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("m_estimate",column,dict(kwargs,target=target,id=id,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,levels=levels,holdout=holdout,sigma=sigma,seed=seed,m=m,weight=weight,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro james_stein_encode(column, target=none, id=none, name=none, handle_unknown=none, handle_missing=none, levels=none, holdout=none, sigma=none, seed=none, model=none, weight=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("james_stein",column,dict(kwargs,target=target,id=id,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,levels=levels,holdout=holdout,sigma=sigma,seed=seed,model=model,weight=weight,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro woe_encode(column, target=none, id=none, name=none, handle_unknown=none, handle_missing=none, levels=none, holdout=none, sigma=none, seed=none, regularization=none, weight=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("woe",column,dict(kwargs,target=target,id=id,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,levels=levels,holdout=holdout,sigma=sigma,seed=seed,regularization=regularization,weight=weight,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro leave_one_out_encode(column, target=none, id=none, name=none, handle_unknown=none, handle_missing=none, levels=none, holdout=none, sigma=none, seed=none, weight=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("leave_one_out",column,dict(kwargs,target=target,id=id,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,levels=levels,holdout=holdout,sigma=sigma,seed=seed,weight=weight,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro catboost_encode(column, target=none, id=none, name=none, handle_unknown=none, handle_missing=none, levels=none, holdout=none, sigma=none, seed=none, a=none, weight=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("catboost",column,dict(kwargs,target=target,id=id,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,levels=levels,holdout=holdout,sigma=sigma,seed=seed,a=a,weight=weight,relation_alias=relation_alias))) %}
{% endmacro %}

{% macro count_target_encode(column, target=none, id=none, name=none, handle_unknown=none, handle_missing=none, levels=none, holdout=none, sigma=none, seed=none, min_samples_leaf=none, smoothing=none, weight=none, relation_alias=none) %}
  {%- do return(sqlenc.host__inline("count_target",column,dict(kwargs,target=target,id=id,name=name,handle_unknown=handle_unknown,handle_missing=handle_missing,levels=levels,holdout=holdout,sigma=sigma,seed=seed,min_samples_leaf=min_samples_leaf,smoothing=smoothing,weight=weight,relation_alias=relation_alias))) %}
{% endmacro %}
